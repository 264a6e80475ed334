// The proxy container's only program. It carries each connection to the harness as one HTTP/2 stream over
// its own standard input and output, and exits when the harness does. It stores nothing and has no credential.
import { connect } from "node:http2";
import { createServer } from "node:net";
import { Duplex } from "node:stream";

const port = Number(process.argv[2]);

const server = createServer({ noDelay: true, allowHalfOpen: true }).listen(port, "0.0.0.0", () => {
  const harness = connect("http://harness", {
    createConnection: () => Duplex.from({ readable: process.stdin, writable: process.stdout }),
    maxSessionMemory: 256,
  });
  harness.on("close", () => process.exit(0)).on("error", () => process.exit(1));
  // The harness takes the first stream as the sign that the port is open.
  harness.request({ ":path": "/ready" }).resume();

  server.on("connection", (socket) => {
    const stream = harness.request({
      ":method": "POST",
      ":path": "/connection",
      from: socket.remoteAddress ?? "",
    });
    socket.pipe(stream).pipe(socket);
    // What a killed sender had already written must still arrive, so the stream is ended and not reset.
    socket.on("error", () => socket.destroy()).on("close", () => stream.end().resume());
    stream.on("error", () => socket.destroy()).on("close", () => socket.destroySoon());
  });
});
process.stdin.on("end", () => process.exit(0));
