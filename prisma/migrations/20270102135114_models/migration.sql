-- CreateTable
CREATE TABLE "models" (
    "name" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "key" TEXT,

    CONSTRAINT "models_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "token_spend" (
    "email" TEXT NOT NULL,
    "day" TEXT NOT NULL,
    "tokens" BIGINT NOT NULL,

    CONSTRAINT "token_spend_pkey" PRIMARY KEY ("email")
);
