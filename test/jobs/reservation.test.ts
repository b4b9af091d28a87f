import { setTimeout as realPause } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import '../../harness/web-locks';
import { LONGEST_HOLD_MS, Reservation, RESERVED_MS } from '../../src/jobs/reservation';
import { waitForTurn } from '../../src/jobs/scheduler';

afterEach(() => void vi.useRealTimers());

function waitingJob() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const reservation = new Reservation('live');
  reservation.reserve();
  let hasHadTurn = false;
  void waitForTurn('user').then(() => (hasHadTurn = true));
  return { reservation, hasHadTurn: () => realPause(5).then(() => hasHadTurn) };
}

test('no job gets in between two reservations, and one that is not renewed ends', async () => {
  const { reservation, hasHadTurn } = waitingJob();
  vi.advanceTimersByTime(RESERVED_MS - 1);
  reservation.reserve();
  vi.advanceTimersByTime(RESERVED_MS - 1);
  expect(await hasHadTurn()).toBe(false);
  vi.advanceTimersByTime(1);
  expect(await hasHadTurn()).toBe(true);
});

test('endless reservations still let a job take a step', async () => {
  const { reservation, hasHadTurn } = waitingJob();
  for (let ms = 0; ms <= LONGEST_HOLD_MS; ms += 500) {
    expect(await hasHadTurn()).toBe(false);
    vi.advanceTimersByTime(500);
    reservation.reserve();
  }
  expect(await hasHadTurn()).toBe(true);
  reservation.release();
});
