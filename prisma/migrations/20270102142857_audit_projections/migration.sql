-- The projection is made again from the chain.
TRUNCATE "audit_events";

-- DropIndex
DROP INDEX "audit_events_id_key";

-- DropIndex
DROP INDEX "audit_events_kind_seq_idx";

-- DropIndex
DROP INDEX "audit_events_user_seq_idx";

-- AlterTable
ALTER TABLE "audit_events" ADD COLUMN     "haystack" TEXT NOT NULL,
ADD COLUMN     "routine" BOOLEAN NOT NULL,
ADD COLUMN     "tags" TEXT[];

-- CreateTable
CREATE TABLE "audit_erasures" (
    "through" BIGINT NOT NULL,
    "keyId" TEXT NOT NULL,
    "signature" TEXT NOT NULL,

    CONSTRAINT "audit_erasures_pkey" PRIMARY KEY ("through")
);

-- CreateTable
CREATE TABLE "audit_rollups" (
    "facet" TEXT NOT NULL,
    "hours" INTEGER NOT NULL,
    "start" TIMESTAMPTZ(3) NOT NULL,
    "key" TEXT NOT NULL,
    "questions" BIGINT NOT NULL,
    "queries" BIGINT NOT NULL,
    "refusals" BIGINT NOT NULL,
    "failures" BIGINT NOT NULL,
    "timed" BIGINT NOT NULL,
    "durationMs" BIGINT NOT NULL,
    "tokens" BIGINT NOT NULL,
    "cost" BIGINT NOT NULL,

    CONSTRAINT "audit_rollups_pkey" PRIMARY KEY ("facet","hours","start","key")
);

-- CreateTable
CREATE TABLE "audit_progress" (
    "id" INTEGER NOT NULL,
    "projected" BIGINT NOT NULL,
    "erased" BIGINT NOT NULL,

    CONSTRAINT "audit_progress_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "audit_rollups_facet_hours_refusals_idx" ON "audit_rollups"("facet", "hours", "refusals");

-- CreateIndex
CREATE INDEX "audit_events_at_seq_idx" ON "audit_events"("at", "seq");

-- CreateIndex
CREATE INDEX "audit_events_user_at_idx" ON "audit_events"("user", "at");

-- CreateIndex
CREATE INDEX "audit_events_role_at_idx" ON "audit_events"("role", "at");

-- CreateIndex
CREATE INDEX "audit_events_kind_at_idx" ON "audit_events"("kind", "at");

-- CreateIndex
CREATE INDEX "audit_events_outcome_at_idx" ON "audit_events"("outcome", "at");

-- CreateIndex
CREATE INDEX "audit_events_id_idx" ON "audit_events"("id");

-- CreateIndex
CREATE INDEX "audit_events_tags_idx" ON "audit_events" USING GIN ("tags");
