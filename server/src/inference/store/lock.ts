import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "../../disk/lock.js";
import { makeFolder } from "../../disk/make-folder.js";
import { replaceFile } from "../../disk/replace-file.js";
import { UserError } from "../../user-error.js";
import { explainDiskError } from "./disk.js";
import { INDEX_FILE, LOCK_FOLDER, readIndex, STORE_FORMAT, type StoreIndex } from "./layout.js";
import { beginPhase, type Supervision } from "./progress.js";

/**
 * Runs `change` as the store's only writer, waiting for as long as another is alive. Its signal also fires if the lock
 * is lost, as when this machine slept and another that shares the store took over.
 */
export async function changeStore<Result>(
  storeFolder: string,
  supervision: Supervision,
  change: (supervision: Supervision, index: StoreIndex) => Promise<Result>,
): Promise<Result> {
  const lost = new AbortController();
  const signal = AbortSignal.any([lost.signal, ...(supervision.signal ? [supervision.signal] : [])]);
  let release: (() => Promise<void>) | undefined;
  try {
    // A newer store is refused before even a lock is written into it.
    readIndex(storeFolder);
    makeFolder(storeFolder);
    release = await acquire(storeFolder, supervision, () => lost.abort(new LostLockError(LOST_LOCK_MESSAGE)));
    const index = readIndex(storeFolder) ?? (await writeIndex(storeFolder, { format: STORE_FORMAT, adopted: {} }));
    return await change({ ...supervision, signal }, index);
  } catch (error) {
    signal.throwIfAborted();
    throw explainDiskError(error, storeFolder);
  } finally {
    if (!lost.signal.aborted) await release?.();
  }
}

/** Whether a change's unfinished folders are another writer's now, and so must not be tidied away. */
export function hasLostLock({ signal }: Supervision): boolean {
  return signal?.reason instanceof LostLockError;
}

class LostLockError extends UserError {}

export async function writeIndex(storeFolder: string, index: StoreIndex): Promise<StoreIndex> {
  await replaceFile(join(storeFolder, INDEX_FILE), JSON.stringify(index, undefined, 2) + "\n");
  return index;
}

/** The holder touches the lock each second. One left untouched this long belongs to a dead process. */
const STALE_LOCK_MS = 6000;
const LOCK_REFRESH_MS = 1000;
const LOCK_POLL_MS = 200;
const LOST_LOCK_MESSAGE = "Another process took over the model store. Install again to go on from here.";

async function acquire(
  storeFolder: string,
  supervision: Supervision,
  onLost: () => void,
): Promise<() => Promise<void>> {
  const lockfilePath = join(storeFolder, LOCK_FOLDER);
  for (let attempt = 0; ; attempt++) {
    supervision.signal?.throwIfAborted();
    try {
      return await lock(storeFolder, {
        lockfilePath,
        stale: STALE_LOCK_MS,
        update: LOCK_REFRESH_MS,
        onCompromised: onLost,
      });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (attempt === 0) beginPhase(supervision, "", "wait", 0);
    await sleep(LOCK_POLL_MS);
  }
}
