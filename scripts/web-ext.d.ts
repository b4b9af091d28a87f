declare module 'web-ext' {
  interface Runner {
    reloadAllExtensions(): Promise<unknown>;
    /** Calls back when the browser has quit. */
    registerCleanup(cleanUp: () => void): void;
  }
  const webExt: { cmd: { run(options: Record<string, unknown>): Promise<Runner> } };
  export default webExt;
}
