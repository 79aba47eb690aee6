import { existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

export type ProgramName = "postgres" | "mariadb" | "pgbouncer" | "nginx" | "openssl" | "chromium";

type Program = {
  /** The names that its executable goes by. */
  commands: string[];
  /** Where installers put it without adding it to PATH: a folder, and the start of the names of its versions there. */
  installs?: [folder: string, prefix: string][];
  /** Executables that are never on PATH. */
  paths?: string[];
  install: { linux: string; darwin: string; win32: string };
};

const programFiles = process.env.ProgramFiles ?? "C:\\Program Files";
const homebrew = ["/opt/homebrew/opt", "/usr/local/opt"];
const serverFolders = ["/usr/sbin", "/usr/local/sbin", "/usr/libexec", "/opt/homebrew/bin", "/opt/homebrew/sbin"];

const programs: Record<ProgramName, Program> = {
  postgres: {
    commands: ["postgres"],
    installs: [
      ["/usr/lib/postgresql", ""],
      ["/usr", "pgsql-"],
      ...homebrew.map((folder): [string, string] => [folder, "postgresql"]),
      ["/Applications/Postgres.app/Contents/Versions", ""],
      [join(programFiles, "PostgreSQL"), ""],
    ],
    install: {
      linux: "sudo apt-get install postgresql",
      darwin: "brew install postgresql@17",
      win32: "winget install PostgreSQL.PostgreSQL.17",
    },
  },
  mariadb: {
    commands: ["mariadbd"],
    installs: [...homebrew.map((folder): [string, string] => [folder, "mariadb"]), [programFiles, "MariaDB"]],
    install: {
      linux: "sudo apt-get install mariadb-server",
      darwin: "brew install mariadb",
      win32: "winget install MariaDB.Server",
    },
  },
  pgbouncer: {
    commands: ["pgbouncer"],
    install: {
      linux: "sudo apt-get install pgbouncer",
      darwin: "brew install pgbouncer",
      win32: "download it from https://www.pgbouncer.org/downloads/ and add it to PATH",
    },
  },
  nginx: {
    commands: ["nginx"],
    install: { linux: "sudo apt-get install nginx", darwin: "brew install nginx", win32: "choco install nginx" },
  },
  openssl: {
    commands: ["openssl"],
    paths: [join(programFiles, "Git", "usr", "bin", "openssl.exe")],
    install: { linux: "sudo apt-get install openssl", darwin: "brew install openssl", win32: "winget install Git.Git" },
  },
  chromium: {
    // The shell runs the specs in three quarters of the time.
    commands: ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"],
    paths: [
      "/Applications/Chromium.app/Contents/MacOS/Chromium",
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      join(programFiles, "Google", "Chrome", "Application", "chrome.exe"),
    ],
    install: {
      linux: "sudo apt-get install chromium",
      darwin: "brew install --cask google-chrome",
      win32: "winget install Google.Chrome",
    },
  },
};

/** The path of a program's executable, if it is installed. */
export function findProgram(name: ProgramName): string | undefined {
  const { commands, installs = [], paths = [] } = programs[name];
  return findCommand(commands, installs.flatMap(versionFolders)) ?? paths.find((path) => existsSync(path));
}

/** The path of a program, or of a command that is installed with it, such as `initdb` with `postgres`. */
export function requireProgram(name: ProgramName, command?: string): string {
  const program = findProgram(name);
  const found = program && command ? findCommand([command], [], [dirname(program)]) : program;
  if (!found) throw new Error(`${command ?? name} is not installed: ${installLine(name)}`);
  return found;
}

export function missingPrograms(): { name: ProgramName; install: string }[] {
  const names = Object.keys(programs) as ProgramName[];
  return names.filter((name) => !findProgram(name)).map((name) => ({ name, install: installLine(name) }));
}

export function installLine(name: ProgramName): string {
  const { platform } = process;
  return programs[name].install[platform === "darwin" || platform === "win32" ? platform : "linux"];
}

function findCommand(commands: string[], fallbacks: string[], preferred: string[] = []): string | undefined {
  const folders = [...preferred, ...(process.env.PATH ?? "").split(delimiter), ...serverFolders, ...fallbacks];
  const suffix = process.platform === "win32" ? ".exe" : "";
  return folders
    .filter(Boolean)
    .flatMap((folder) => commands.map((command) => join(folder, command + suffix)))
    .find((path) => existsSync(path));
}

/** The `bin` folder of each installed version, newest first. */
function versionFolders([folder, prefix]: [string, string]): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((entry) => entry.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((entry) => join(folder, entry, "bin"));
}
