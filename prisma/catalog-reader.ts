import { PrismaPg } from "@prisma/adapter-pg";
import {
  type ColumnType,
  ColumnTypeEnum,
  type SqlDriverAdapter,
  type SqlMigrationAwareDriverAdapterFactory,
  type SqlQuery,
  type SqlResultSet,
} from "@prisma/driver-adapter-utils";
import pg from "pg";

const { BOOL, CHAR, INT2, INT4, INT8, OID } = pg.types.builtins;
const textArray = 1009;
const columnTypes: Record<number, ColumnType> = {
  [BOOL]: ColumnTypeEnum.Boolean,
  [CHAR]: ColumnTypeEnum.Character,
  [INT2]: ColumnTypeEnum.Int32,
  [INT4]: ColumnTypeEnum.Int32,
  [INT8]: ColumnTypeEnum.Int64,
  [OID]: ColumnTypeEnum.Int64,
  [textArray]: ColumnTypeEnum.TextArray,
};

/** Prisma's adapter, able to read the system catalogs: by itself it refuses their one-byte "char" columns. */
export function catalogReader(pool: pg.Pool): SqlMigrationAwareDriverAdapterFactory {
  const factory = new PrismaPg(pool);
  async function queryRaw({ sql, args }: SqlQuery): Promise<SqlResultSet> {
    const { fields, rows } = await pool.query({ text: sql, values: args, rowMode: "array" });
    return {
      rows,
      columnNames: fields.map((field) => field.name),
      columnTypes: fields.map((field) => columnTypes[field.dataTypeID] ?? ColumnTypeEnum.Text),
    };
  }
  const connect = async (): Promise<SqlDriverAdapter> => Object.assign(await factory.connect(), { queryRaw });
  return { provider: factory.provider, adapterName: factory.adapterName, connect, connectToShadowDb: connect };
}
