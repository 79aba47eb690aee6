import { route } from "@/app/api/_http/route";
import { writeCheckpoint } from "@/lib/audit/checkpoints";
import { ownPublicKeys, pemOf } from "@/lib/audit/signatures";

/** What an auditor keeps elsewhere: the end of the chain as it is now, signed, and the key that verifies it. */
export const GET = route(
  { summary: "The latest signed checkpoint, and the public key", allow: "read-audit" },
  async () => ({
    ...(await writeCheckpoint()),
    publicKey: pemOf(ownPublicKeys()),
  }),
);
