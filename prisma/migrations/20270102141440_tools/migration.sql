-- CreateTable
CREATE TABLE "http_tools" (
    "name" TEXT NOT NULL,
    "definition" JSONB NOT NULL,
    "secrets" TEXT NOT NULL,

    CONSTRAINT "http_tools_pkey" PRIMARY KEY ("name")
);
