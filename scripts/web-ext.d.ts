declare module 'web-ext' {
  const webExt: { cmd: { run(options: Record<string, unknown>): Promise<unknown> } };
  export default webExt;
}
