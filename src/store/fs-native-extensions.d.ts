declare module "fs-native-extensions" {
  /** An exclusive lock that the system frees when the descriptor closes or the process dies. */
  export function tryLock(fd: number): boolean;
}
