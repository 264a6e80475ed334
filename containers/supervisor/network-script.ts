import { DIRECT_PORTS, DNS_PORT, OUTSIDE_ADDRESS } from "../../bench/sandbox/container/calls.ts";

/** How many sockets the script hands out: the recorder's port, the name server and the direct ports. */
export const SOCKET_COUNT = 2 + DIRECT_PORTS.length;

/**
 * Makes a network with only a loopback device, and then becomes bubblewrap, which takes its privileges there away. Its
 * arguments are the recorder's port and those for bubblewrap.
 *
 * A socket belongs to the network in which it was made. So the script makes the supervisor's, and hands them out on
 * descriptor 3 in the messages that Node's `process.send` would write. It is Python, which starts in a fifth of Node's
 * time, and imports only modules that are written in C.
 */
export const NETWORK_SCRIPT = `
import _signal, _socket as s, fcntl, posix, sys

def write(path, text):
    file = posix.open(path, posix.O_WRONLY)
    posix.write(file, text.encode())
    posix.close(file)

user, group = posix.getuid(), posix.getgid()
NEW_USER_AND_NETWORK = 0x50000000
if hasattr(posix, "unshare"):
    posix.unshare(NEW_USER_AND_NETWORK)
else:
    import _ctypes as c
    if c.call_function(c.dlsym(c.dlopen(None), "unshare"), (NEW_USER_AND_NETWORK,)):
        sys.exit("No new namespaces can be made.")
write("/proc/self/setgroups", "deny")
write("/proc/self/uid_map", f"{user} {user} 1")
write("/proc/self/gid_map", f"{group} {group} 1")
write("/proc/sys/net/ipv4/ip_unprivileged_port_start", "0")
SET_FLAGS, UP = 0x8914, 1
fcntl.ioctl(s.socket(), SET_FLAGS, (b"lo".ljust(16, b"\\0") + UP.to_bytes(2, sys.byteorder)).ljust(40, b"\\0"))

supervisor = s.socket(fileno=3)
def hand_out(kind, address, port):
    made = s.socket(s.AF_INET, kind)
    made.bind((address, port))
    if kind == s.SOCK_STREAM:
        made.listen(1024)
    name = b"net.Server" if kind == s.SOCK_STREAM else b"dgram.Socket"
    message = b'{"cmd":"NODE_HANDLE","type":"%s","dgramType":"udp4","msg":"socket"}\\n' % name
    supervisor.sendmsg([message], [(s.SOL_SOCKET, s.SCM_RIGHTS, made.fileno().to_bytes(4, sys.byteorder))])

hand_out(s.SOCK_STREAM, "127.0.0.1", int(sys.argv[1]))
hand_out(s.SOCK_DGRAM, "${OUTSIDE_ADDRESS}", ${DNS_PORT})
for port in ${JSON.stringify(DIRECT_PORTS)}:
    hand_out(s.SOCK_STREAM, "${OUTSIDE_ADDRESS}", port)
# Node acknowledges each socket with a line, and would miss the last ones if the channel closed before that.
lines = 0
while lines < ${SOCKET_COUNT}:
    lines += (supervisor.recv(4096) or sys.exit(1)).count(b"\\n")
supervisor.close()

# Python ignores these, and the cell's programs would inherit that.
for number in (_signal.SIGPIPE, _signal.SIGXFSZ):
    _signal.signal(number, _signal.SIG_DFL)
for folder in posix.environ[b"PATH"].split(b":"):
    if posix.access(folder + b"/bwrap", posix.X_OK):
        posix.execve(folder + b"/bwrap", ["bwrap", *sys.argv[2:]], {})
sys.exit("The image has no bubblewrap.")
`;
