"""The plain classifiers, on rows of features."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import SVC, LinearSVC

from fitted import Fitted, fitted


def fit(kind: str, features: csr_array, labels: np.ndarray, classes: int, seed: int) -> Fitted:
    model, scorer = {
        "bayes": (MultinomialNB(alpha=1), "predict_log_proba"),
        "rbf": (SVC(kernel="rbf", C=1), "decision_function"),
        "linear": (LinearSVC(random_state=seed), "decision_function"),
        "logistic": (LogisticRegression(max_iter=1000), "predict_log_proba"),
        "streamed": (SGDClassifier("log_loss", alpha=3e-6, random_state=seed), "predict_log_proba"),
    }[kind]
    model.fit(features[: len(labels)], labels)
    weights = model.support_vectors_.nnz if kind == "rbf" else classes * features.shape[1]
    test = np.arange(len(labels), features.shape[0])
    return fitted(lambda indices: getattr(model, scorer)(features[indices]), test, weights)
