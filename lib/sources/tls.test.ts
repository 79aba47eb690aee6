import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { type Certificates, makeCertificates } from "@/e2e/support/certificates";
import { describeWith } from "@/e2e/support/describe-with";
import { startMariadb } from "@/e2e/support/mariadb";
import { startPostgres } from "@/e2e/support/postgres";
import type { ScratchDatabase } from "@/e2e/support/scratch-database";
import { freePort, scratchFolder } from "@/e2e/support/scratch-server";
import { adapters } from "./adapters";
import { parseAddress } from "./address";
import { createCollector } from "./collector";
import { connectProblem } from "./connect-problem";

const engines = [
  {
    program: "postgres",
    start: (files) =>
      startPostgres({
        files: { ...files, hba: "host all ann 127.0.0.1/32 scram-sha-256\nhost all postgres 127.0.0.1/32 trust" },
        settings: (folder) => ({
          ssl: "on",
          ssl_cert_file: join(folder, "cert"),
          ssl_key_file: join(folder, "key"),
          hba_file: join(folder, "hba"),
        }),
      }),
    script: "CREATE ROLE ann LOGIN PASSWORD 'p@ss/#'",
    cipher: "SELECT cipher FROM pg_stat_ssl WHERE pid = pg_backend_pid()",
  },
  {
    program: "mariadb",
    start: (files) =>
      startMariadb({
        files,
        settings: (folder) => ({ "ssl-cert": join(folder, "cert"), "ssl-key": join(folder, "key") }),
      }),
    script: "CREATE USER ann@'%' IDENTIFIED BY 'p@ss/#'; GRANT SELECT ON farm.* TO ann@'%'",
    cipher: "SHOW SESSION STATUS LIKE 'Ssl_cipher'",
  },
] as const;

for (const engine of engines) {
  describeWith([engine.program, "openssl"], `connecting to ${engine.program}`, () => {
    let server: ScratchDatabase;
    let ours: Certificates;
    let theirs: Certificates;
    let url: string;

    /** "encrypted", "plain", or what an admin would be told. */
    async function attempt(text, ca?) {
      const address = parseAddress(text, ca);
      try {
        const connection = await adapters[address.dialect].connect(address);
        const collector = createCollector(1, 1000);
        const catalog = { dialect: address.dialect, searchPath: [], tables: [] };
        await connection.read({ sql: engine.cipher, catalog, maxRows: 1, timeoutMs: 5000 }, collector);
        connection.close();
        return collector.result().rows[0].at(-1) ? "encrypted" : "plain";
      } catch (error) {
        return connectProblem(error, address).message;
      }
    }

    beforeAll(async () => {
      [ours, theirs] = await Promise.all([makeCertificates("IP:127.0.0.1"), makeCertificates("IP:127.0.0.1")]);
      server = await engine.start({ cert: ours.cert, key: ours.key });
      await server.create("farm", engine.script);
      url = server.url("farm", "ann:p%40ss%2F%23");
    });
    afterAll(() => server.stop());

    it("encrypts by default and with require, though the authority is private", async () => {
      expect(await attempt(url)).toBe("encrypted");
      expect(await attempt(`${url}?sslmode=require`)).toBe("encrypted");
      expect(await attempt(`${url}?sslmode=disable`)).toBe("plain");
    });

    it("verifies against the authority that is given, pasted or as a file", async () => {
      expect(await attempt(`${url}?sslmode=verify-full`, ours.ca)).toBe("encrypted");
      const folder = scratchFolder("ca");
      const file = join(folder.path, "ca.pem");
      const withFile = `${url}?sslmode=verify-full&sslrootcert=${encodeURIComponent(file)}`;
      writeFileSync(file, ours.ca);
      expect(await attempt(withFile)).toBe("encrypted");
      folder.remove();
      expect(await attempt(withFile)).toContain("sslrootcert names cannot be read");
    });

    it("refuses another authority's server, whenever one is given", async () => {
      expect(await attempt(`${url}?sslmode=verify-full`)).toContain("not signed by an authority");
      for (const mode of ["prefer", "require", "verify-ca", "verify-full"]) {
        expect(await attempt(`${url}?sslmode=${mode}`, theirs.ca)).toContain("not signed by an authority");
      }
    });

    it("checks the host's name only under verify-full", async () => {
      const byName = url.replace("127.0.0.1", "localhost");
      expect(await attempt(`${byName}?sslmode=verify-ca`, ours.ca)).toBe("encrypted");
      expect(await attempt(`${byName}?sslmode=verify-full`, ours.ca)).toBe(
        "The server's certificate is not for localhost.",
      );
    });

    it("says in plain words what else is wrong", async () => {
      expect(await attempt(server.url("farm", "ann:wrong"))).toBe("The server refused the login ann or its password.");
      expect(await attempt(server.url("farm", "ann"))).toBe("The server refused the login ann or its password.");
      expect(await attempt(server.url("barn"))).toBe("The server has no database named barn.");
      const port = await freePort();
      expect(await attempt(url.replace(`:${server.port}`, `:${port}`))).toBe(
        `Nothing is listening at 127.0.0.1, port ${port}.`,
      );
    });
  });
}
