import { useRef, useState } from 'preact/hooks';
import { ImportError } from '../../import/import-error';
import { importFile } from '../../import/import-file';
import type { DateOrder } from '../../import/values/time';
import { historyStore } from '../../platform/history-store';
import { formatReason } from '../kit';
import { whileReading } from './file-locks';
import { rememberSkipped } from './skipped-list';
import { describeProblem } from './wording';

/** Longer than labelling a week takes, unless the background is stuck. */
const REST_MS = 15_000;

export interface DateQuestion {
  name: string;
  error: ImportError;
  /** Null leaves the file out. */
  answer: (order: DateOrder | null) => void;
}

interface FileImports {
  importFiles: (files: File[]) => void;
  question: DateQuestion | null;
  /** The files of the latest choice that could not be read. */
  refusals: { name: string; reason: string }[];
}

export function useFileImports(): FileImports {
  const [question, setQuestion] = useState<DateQuestion | null>(null);
  const [refusals, setRefusals] = useState<FileImports['refusals']>([]);
  const queue = useRef(Promise.resolve());

  const importOne = async (file: File, dateOrder?: DateOrder): Promise<void> => {
    const { name } = file;
    try {
      await whileReading(file, async () =>
        importFile(await historyStore(), file, {
          dateOrder,
          onSkipped: rememberSkipped,
          restMs: REST_MS,
        }),
      );
    } catch (error) {
      if (error instanceof ImportError && error.asksForDateOrder) {
        const order = await new Promise<DateOrder | null>((answer) =>
          setQuestion({ name, error, answer }),
        );
        setQuestion(null);
        if (order) return importOne(file, order);
      }
      const reason = error instanceof ImportError ? describeProblem(error) : formatReason(error);
      setRefusals((earlier) => [...earlier, { name, reason }]);
    }
  };

  const importFiles = (files: File[]): void => {
    setRefusals([]);
    for (const file of files) queue.current = queue.current.then(() => importOne(file));
  };
  return { importFiles, question, refusals };
}
