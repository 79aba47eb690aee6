-- CreateTable
CREATE TABLE "collections" (
    "name" TEXT NOT NULL,
    "description" TEXT,
    "version" TEXT NOT NULL,
    "retrieverUrl" TEXT,
    "encryptedKey" TEXT,

    CONSTRAINT "collections_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "documents" (
    "id" TEXT NOT NULL,
    "collectionName" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "title" TEXT,
    "date" TEXT,
    "pages" INTEGER,
    "pagesWithoutText" INTEGER[],
    "passageCount" INTEGER NOT NULL,
    "bytes" INTEGER NOT NULL,
    "uploadedBy" TEXT NOT NULL,
    "uploadedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "documents_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "passages" (
    "id" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "page" INTEGER,
    "heading" TEXT,
    "text" TEXT NOT NULL,

    CONSTRAINT "passages_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "vector_spaces" (
    "id" SERIAL NOT NULL,
    "model" TEXT NOT NULL,
    "probe" BYTEA NOT NULL,

    CONSTRAINT "vector_spaces_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "vectors" (
    "spaceId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "floats" BYTEA NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "vectors_pkey" PRIMARY KEY ("spaceId","hash")
);

-- CreateTable
CREATE TABLE "table_uses" (
    "source" TEXT NOT NULL,
    "table" TEXT NOT NULL,
    "queries" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "table_uses_pkey" PRIMARY KEY ("source","table")
);

-- CreateIndex
CREATE UNIQUE INDEX "documents_collectionName_name_key" ON "documents"("collectionName", "name");

-- CreateIndex
CREATE UNIQUE INDEX "passages_documentId_position_key" ON "passages"("documentId", "position");

-- AddForeignKey
ALTER TABLE "documents" ADD CONSTRAINT "documents_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "collections"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "passages" ADD CONSTRAINT "passages_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "documents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "vectors" ADD CONSTRAINT "vectors_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "vector_spaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;
