import { KeyObject, webcrypto } from "node:crypto";
import { isIP } from "node:net";
import { createSecureContext, type SecureContext } from "node:tls";
import {
  AuthorityKeyIdentifierExtension,
  BasicConstraintsExtension,
  ExtendedKeyUsage,
  ExtendedKeyUsageExtension,
  KeyUsageFlags,
  KeyUsagesExtension,
  SubjectAlternativeNameExtension,
  SubjectKeyIdentifierExtension,
  X509CertificateGenerator,
} from "@peculiar/x509";

/** A certificate authority that lives for one run. Its key never leaves memory. */
export interface Authority {
  /** In PEM, for the sandbox to trust. */
  certificate: string;
  contextFor(host: string): Promise<SecureContext>;
}

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const DAY = 24 * 60 * 60 * 1000;
const CACHED_HOSTS = 256;

export async function createAuthority(): Promise<Authority> {
  const crypto = webcrypto as Crypto;
  const generate = () => crypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
  const [keys, leafKeys] = await Promise.all([generate(), generate()]);
  const terms = {
    notBefore: new Date(Date.now() - DAY),
    notAfter: new Date(Date.now() + 30 * DAY),
    signingAlgorithm: ALGORITHM,
  };
  const root = await X509CertificateGenerator.createSelfSigned(
    {
      ...terms,
      name: "CN=Local proxy authority",
      keys,
      extensions: [
        new BasicConstraintsExtension(true, 0, true),
        new KeyUsagesExtension(KeyUsageFlags.keyCertSign, true),
        await SubjectKeyIdentifierExtension.create(keys.publicKey, false, crypto),
      ],
    },
    crypto,
  );
  const key = KeyObject.from(leafKeys.privateKey as webcrypto.CryptoKey).export({
    type: "pkcs8",
    format: "pem",
  });

  async function issue(host: string): Promise<SecureContext> {
    const leaf = await X509CertificateGenerator.create(
      {
        ...terms,
        subject: "CN=Local proxy",
        issuer: root.subject,
        publicKey: leafKeys.publicKey,
        signingKey: keys.privateKey,
        extensions: [
          new SubjectAlternativeNameExtension([{ type: isIP(host) ? "ip" : "dns", value: host }]),
          new ExtendedKeyUsageExtension([ExtendedKeyUsage.serverAuth]),
          await AuthorityKeyIdentifierExtension.create(keys.publicKey, false, crypto),
        ],
      },
      crypto,
    );
    return createSecureContext({ key, cert: leaf.toString("pem") });
  }

  const contexts = new Map<string, Promise<SecureContext>>();
  return {
    certificate: `${root.toString("pem")}\n`,
    contextFor(host) {
      const context = contexts.get(host) ?? issue(host);
      if (contexts.size < CACHED_HOSTS) contexts.set(host, context);
      return context;
    },
  };
}
