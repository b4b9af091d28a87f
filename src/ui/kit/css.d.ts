// esbuild gathers the imported style sheets into one for each page.
declare module '*.css';
