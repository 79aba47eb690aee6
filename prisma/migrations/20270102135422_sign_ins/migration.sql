-- AlterTable
ALTER TABLE "users" DROP COLUMN "signInEpoch",
ADD COLUMN     "lastSignInAt" TIMESTAMPTZ(3),
ADD COLUMN     "ssoConnection" TEXT,
ADD COLUMN     "ssoGroups" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "ssoSubject" TEXT;

-- CreateTable
CREATE TABLE "sign_ins" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "method" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sign_ins_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "password_links" (
    "hash" TEXT NOT NULL,
    "userId" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "password_links_pkey" PRIMARY KEY ("hash")
);

-- CreateIndex
CREATE INDEX "sign_ins_userId_idx" ON "sign_ins"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "password_links_userId_key" ON "password_links"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "users_ssoSubject_key" ON "users"("ssoSubject");

-- AddForeignKey
ALTER TABLE "sign_ins" ADD CONSTRAINT "sign_ins_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "password_links" ADD CONSTRAINT "password_links_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;
