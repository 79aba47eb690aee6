-- CreateTable
CREATE TABLE "data_files" (
    "ownerId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "owner" TEXT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "tables" TEXT NOT NULL,
    "uploadedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "data_files_pkey" PRIMARY KEY ("ownerId","name")
);
