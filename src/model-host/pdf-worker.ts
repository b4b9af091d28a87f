import { fromBase64 } from '../core/base64';
import { readPdf } from '../extraction/pdf';

// PDF.js takes over the worker's own messages, so the answer goes to a port.
addEventListener(
  'message',
  ({ data, ports: [port] }: MessageEvent<string>) => {
    readPdf(fromBase64(data)).then(
      (pdf) => port?.postMessage(pdf),
      () => port?.postMessage(null),
    );
  },
  { once: true },
);
