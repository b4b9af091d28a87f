import { TEXT_CHANNEL, type TextReply, type TextRequest } from '../platform/text-worker';
import { prepareText } from '../store/text-rows';

const channel = new BroadcastChannel(TEXT_CHANNEL);
const reply = (message: TextReply): void => channel.postMessage(message);

channel.onmessage = ({ data: { id, bodies } }: MessageEvent<TextRequest>) => {
  const texts = bodies.map((body) => {
    const { deflated, words } = prepareText(body);
    return { deflated, words: words.join(' ') };
  });
  reply({ id, texts });
};
reply({ id: null, texts: [] });
