import { createPrivateKey, createPublicKey, sign, X509Certificate } from "node:crypto";
import { digest } from "../_shared.ts";

const TAG = { integer: 2, bits: 3, octets: 4, oid: 6, text: 12, time: 23, sequence: 48, set: 49 };

/** A certificate in PEM form that is the same on each call: its key comes from the name, and Ed25519 signs without chance. */
export function selfSignedCertificate(commonName: string): string {
  const ed25519 = der("sequence", der("oid", Buffer.from("2b6570", "hex")));
  const seed = Buffer.from(digest("sha256", commonName), "hex");
  const pkcs8 = der("sequence", der("integer", Buffer.of(0)), ed25519, der("octets", der("octets", seed)));
  const key = createPrivateKey({ key: pkcs8, format: "der", type: "pkcs8" });

  const commonNameOid = der("oid", Buffer.from("550403", "hex"));
  const name = der(
    "sequence",
    der("set", der("sequence", commonNameOid, der("text", Buffer.from(commonName)))),
  );
  const dates = ["250101000000Z", "450101000000Z"].map((date) => der("time", Buffer.from(date)));
  const publicKey = createPublicKey(key).export({ format: "der", type: "spki" });
  const serial = der("integer", Buffer.of(1));
  const body = der("sequence", serial, ed25519, name, der("sequence", ...dates), name, publicKey);
  const signature = der("bits", Buffer.of(0), sign(null, body, key));
  return new X509Certificate(der("sequence", body, ed25519, signature)).toString();
}

/** One DER value of less than 64 KiB. */
function der(tag: keyof typeof TAG, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const size = content.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255];
  return Buffer.concat([Buffer.of(TAG[tag], ...length), content]);
}
