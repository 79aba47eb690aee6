/** A database server on loopback that lives for one test file. */
export type ScratchDatabase = {
  port: number;
  /** Makes a database, runs the script in it, and gives its address. */
  create(database: string, script?: string): Promise<string>;
  /** The login is the superuser unless given, as `name` or `name:password`. */
  url(database: string, login?: string): string;
  /** The rows of the last statement, in the server's own text. */
  query(database: string, sql: string): Promise<(string | null)[][]>;
  restart(): Promise<void>;
  stop(): Promise<void>;
};

export type ScratchOptions = {
  /** Files to put beside the server, by name, readable by it alone. */
  files?: Record<string, string>;
  /** Server settings, given the folder that holds those files. */
  settings?: (folder: string) => Record<string, string>;
};
