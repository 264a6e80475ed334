// Docker's own seccomp profile forbids new namespaces. It cannot be read or extended through the API, only replaced.

/** What bubblewrap needs and Docker's profile refuses. The kernel grants these only inside a new user namespace. */
const FOR_BUBBLEWRAP = "clone clone3 unshare mount umount2 pivot_root sethostname";

/** What ordinary 64-bit programs use. A name that an architecture or an engine does not know is passed over. */
const ORDINARY = {
  opening:
    "open openat openat2 creat close close_range dup dup2 dup3 fcntl flock ioctl pipe pipe2 memfd_create",
  data: `read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile splice tee vmsplice
    copy_file_range truncate ftruncate fallocate fadvise64 readahead sync syncfs fsync fdatasync sync_file_range
    io_setup io_destroy io_submit io_cancel io_getevents`,
  names: `getcwd chdir fchdir getdents getdents64 mkdir mkdirat rmdir mknod mknodat link linkat symlink symlinkat
    readlink readlinkat rename renameat renameat2 unlink unlinkat`,
  attributes: `stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 umask chmod fchmod fchmodat
    chown lchown fchown fchownat utime utimes utimensat futimesat getxattr lgetxattr fgetxattr setxattr
    lsetxattr fsetxattr listxattr llistxattr flistxattr removexattr lremovexattr fremovexattr`,
  waiting: `select pselect6 poll ppoll epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd
    eventfd2 inotify_init inotify_init1 inotify_add_watch inotify_rm_watch futex futex_waitv pause`,
  memory: `brk mmap munmap mremap mprotect madvise mincore msync mlock mlock2 mlockall munlock munlockall membarrier`,
  processes: `fork vfork execve execveat exit exit_group wait4 waitid getpid getppid gettid getpgid getpgrp setpgid getsid
    setsid pidfd_open prctl arch_prctl set_tid_address get_robust_list set_robust_list rseq restart_syscall ptrace`,
  scheduling: `getrlimit setrlimit prlimit64 getrusage getpriority setpriority ioprio_get ioprio_set getcpu sched_yield
    sched_getaffinity sched_setaffinity sched_getattr sched_setattr sched_getparam sched_setparam sched_getscheduler
    sched_setscheduler sched_get_priority_min sched_get_priority_max sched_rr_get_interval`,
  signals: `kill tkill tgkill pidfd_send_signal sigaltstack signalfd signalfd4 rt_sigaction rt_sigprocmask rt_sigpending
    rt_sigsuspend rt_sigtimedwait rt_sigqueueinfo rt_tgsigqueueinfo rt_sigreturn`,
  identity: `getuid geteuid getresuid getgid getegid getresgid getgroups setuid setreuid setresuid setfsuid setgid setregid
    setresgid setfsgid setgroups capget capset`,
  confinement: "seccomp landlock_create_ruleset landlock_add_rule landlock_restrict_self",
  time: `time times gettimeofday clock_gettime clock_getres clock_nanosleep nanosleep alarm getitimer setitimer
    timer_create timer_delete timer_gettime timer_settime timer_getoverrun timerfd_create timerfd_gettime timerfd_settime`,
  sockets: `socketpair bind listen accept accept4 connect shutdown getsockname getpeername getsockopt setsockopt sendto
    sendmsg sendmmsg recvfrom recvmsg recvmmsg`,
  ipc: `shmget shmat shmdt shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl mq_open mq_unlink mq_notify
    mq_timedsend mq_timedreceive mq_getsetattr`,
  machine: "uname sysinfo getrandom",
};

const SOCKET_FAMILIES = { unix: 1, inet: 2, inet6: 10, netlink: 16 };
/** A C library takes this for an older kernel, and uses an older call. */
const ENOSYS = 38;

/** The profile of a cell in which bubblewrap can start, as Docker takes it. */
export const SECCOMP_PROFILE = JSON.stringify({
  defaultAction: "SCMP_ACT_ERRNO",
  defaultErrnoRet: ENOSYS,
  syscalls: [
    { names: [FOR_BUBBLEWRAP, ...Object.values(ORDINARY)].join(" ").split(/\s+/) },
    ...Object.values(SOCKET_FAMILIES).map((value) => ({
      names: ["socket"],
      args: [{ index: 0, op: "SCMP_CMP_EQ", value }],
    })),
  ].map((rule) => ({ ...rule, action: "SCMP_ACT_ALLOW" })),
});
