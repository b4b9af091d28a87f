/** A text that fills the text model's 200 tokens, for where the time does not depend on the words. */
export const RECIPE =
  'Simmer the red lentils with onion, garlic and cumin until they fall apart. '.repeat(20);
