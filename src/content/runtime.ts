// The build gives the content script this in place of webextension-polyfill, which would be a third
// of its size. Under Manifest V3, all that both browsers' `chrome` lacks is a listener's promise.

type Listener = (message: unknown, sender: unknown) => Promise<unknown> | undefined;
type NativeListener = (
  message: unknown,
  sender: unknown,
  respond: (reply: unknown) => void,
) => boolean;

declare const chrome: {
  runtime?: {
    id?: string;
    sendMessage(message: unknown): Promise<unknown>;
    onMessage: { addListener(listener: NativeListener): void };
  };
};

export default {
  runtime: {
    get id(): string | undefined {
      return chrome.runtime?.id;
    },
    sendMessage: (message: unknown) => chrome.runtime?.sendMessage(message),
    onMessage: {
      addListener: (listener: Listener) =>
        chrome.runtime?.onMessage.addListener(
          (message, sender, respond) => !!listener(message, sender)?.then(respond),
        ),
    },
  },
};
