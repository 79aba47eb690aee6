-- CreateTable
CREATE TABLE "skills" (
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "changes" INTEGER NOT NULL DEFAULT 1,

    CONSTRAINT "skills_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "skill_versions" (
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "files" JSONB NOT NULL,
    "footprint" JSONB NOT NULL,
    "imported" JSONB,
    "author" TEXT NOT NULL,
    "note" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "skill_versions_pkey" PRIMARY KEY ("name","version")
);

-- CreateTable
CREATE TABLE "skill_drafts" (
    "name" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "files" JSONB NOT NULL,
    "imported" JSONB,
    "baseVersion" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "skill_drafts_pkey" PRIMARY KEY ("userId","name")
);

-- CreateTable
CREATE TABLE "reviewed_runs" (
    "runId" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "reviewed_runs_pkey" PRIMARY KEY ("runId")
);

-- AddForeignKey
ALTER TABLE "skill_versions" ADD CONSTRAINT "skill_versions_name_fkey" FOREIGN KEY ("name") REFERENCES "skills"("name") ON DELETE RESTRICT ON UPDATE CASCADE;
