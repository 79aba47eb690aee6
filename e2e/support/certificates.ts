import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { requireProgram } from "./programs";
import { runCommand, scratchFolder } from "./scratch-server";

export type Certificates = { ca: string; cert: string; key: string };

/** A new private authority, and a server certificate from it for a name such as `IP:127.0.0.1` or `DNS:localhost`. */
export async function makeCertificates(altName: string): Promise<Certificates> {
  const { path, remove } = scratchFolder("certificates");
  const openssl = (line: string): Promise<void> =>
    runCommand(requireProgram("openssl"), line.split(" "), { cwd: path });
  const read = (name: string): string => readFileSync(join(path, name), "utf8");
  writeFileSync(join(path, "names"), `subjectAltName=${altName}`);
  await openssl("req -x509 -newkey rsa:2048 -nodes -keyout ca.key -out ca.pem -days 2 -subj /CN=authority");
  await openssl("req -newkey rsa:2048 -nodes -keyout key.pem -out request.pem -subj /CN=server");
  await openssl(
    "x509 -req -in request.pem -CA ca.pem -CAkey ca.key -set_serial 1 -days 2 -extfile names -out cert.pem",
  );
  const certificates = { ca: read("ca.pem"), cert: read("cert.pem"), key: read("key.pem") };
  remove();
  return certificates;
}
