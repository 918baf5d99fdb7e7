// Windows does not expose the environment of other processes, so a run's marker cannot identify them.
// Each marker gets a job object instead: descendants inherit membership, even after their parent exits.
import { createRequire } from 'node:module';

const PROCESS_TERMINATE = 0x1;
const PROCESS_SET_QUOTA = 0x100;
const JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9;
const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000;
/** The size of JOBOBJECT_EXTENDED_LIMIT_INFORMATION on 64-bit Windows, and the offset of its LimitFlags. */
const LIMITS_SIZE = 144;
const LIMIT_FLAGS_OFFSET = 16;

type Handle = number;

interface Koffi {
  load(file: string): { func<Signature>(prototype: string): Signature };
}

interface Kernel32 {
  createJob: (attributes: null, name: null) => Handle;
  setJobInformation: (job: Handle, informationClass: number, information: Buffer, size: number) => number;
  openProcess: (access: number, inherit: number, pid: number) => Handle;
  assignToJob: (job: Handle, process: Handle) => number;
  closeHandle: (handle: Handle) => number;
}

let kernel32: Kernel32 | undefined;
const jobsByMarker = new Map<string, Handle>();

function loadKernel32(): Kernel32 {
  // Loaded synchronously, so that a process joins its job before it has started any child.
  // The binary package is used directly: the install script of `koffi` fails in an install from a git URL.
  const koffi = createRequire(import.meta.url)(`@koromix/koffi-win32-${process.arch}`) as Koffi;
  const library = koffi.load('kernel32.dll');
  return {
    createJob: library.func('intptr_t CreateJobObjectW(void *, void *)'),
    setJobInformation: library.func('int SetInformationJobObject(intptr_t, int, void *, uint32_t)'),
    openProcess: library.func('intptr_t OpenProcess(uint32_t, int, uint32_t)'),
    assignToJob: library.func('int AssignProcessToJobObject(intptr_t, intptr_t)'),
    closeHandle: library.func('int CloseHandle(intptr_t)'),
  };
}

/** Creates a job whose processes Windows terminates when its handle closes, which a crash of Rolecall also does. */
function createJob({ createJob: create, setJobInformation }: Kernel32): Handle {
  const job = create(null, null);
  const limits = Buffer.alloc(LIMITS_SIZE);
  limits.writeUInt32LE(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, LIMIT_FLAGS_OFFSET);
  setJobInformation(job, JOB_OBJECT_EXTENDED_LIMIT_INFORMATION, limits, LIMITS_SIZE);
  return job;
}

/** Calls `spawn`, and adds the process that it returns to the job of `marker`. */
export function spawnInJob<Child extends { pid?: number }>(marker: string, spawn: () => Child): Child {
  kernel32 ??= loadKernel32();
  const job = jobsByMarker.get(marker) ?? createJob(kernel32);
  jobsByMarker.set(marker, job);
  const child = spawn();
  const handle = child.pid && kernel32.openProcess(PROCESS_TERMINATE | PROCESS_SET_QUOTA, 0, child.pid);
  // There is no handle if the process failed to start or has already exited.
  if (handle) {
    kernel32.assignToJob(job, handle);
    kernel32.closeHandle(handle);
  }
  return child;
}

/** Terminates every process in the job of `marker`, if there is one. */
export function terminateJob(marker: string): void {
  const job = jobsByMarker.get(marker);
  jobsByMarker.delete(marker);
  if (job) kernel32?.closeHandle(job);
}
