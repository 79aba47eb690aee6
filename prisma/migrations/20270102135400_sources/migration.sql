-- CreateTable
CREATE TABLE "sources" (
    "name" TEXT NOT NULL,
    "version" SERIAL NOT NULL,
    "dialect" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "encrypted_address" TEXT,
    "schemas" TEXT[],
    "description" TEXT,
    "functions" TEXT[],
    "keepValuesLocal" BOOLEAN NOT NULL,
    "catalog" BYTEA NOT NULL,
    "catalog_digest" TEXT NOT NULL,
    "refreshedAt" TIMESTAMPTZ(3) NOT NULL,
    "problem" TEXT,

    CONSTRAINT "sources_pkey" PRIMARY KEY ("name")
);
