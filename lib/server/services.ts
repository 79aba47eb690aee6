import { systemActor } from "@/lib/access/actor";
import { ensureAdminToken } from "@/lib/access/service-admin";
import { forgetExpiredSignIns } from "@/lib/access/sign-ins";
import { forgetExpiredLimits } from "@/lib/access/throttle";
import { writeCheckpoint } from "@/lib/audit/checkpoints";
import { catchUp } from "@/lib/audit/projection/project";
import { applyRetention } from "@/lib/audit/retention";
import { config } from "@/lib/config";
import { startRuns, stopRuns } from "@/lib/conversations/live-runs";
import { sweepImports } from "@/lib/files/staging";
import { logFault } from "@/lib/log";
import { releaseUnusedModels, startModels, stopModels } from "@/lib/models/lifecycle";
import { shareUses } from "@/lib/search/table-use";
import { closeSources } from "@/lib/sources/close-sources";
import { tidyFilesDatabase } from "@/lib/sources/files-database";
import { refreshAllSources, unloadRemovedSources } from "@/lib/sources/refresh";
import { closeStore, openStore, tidyStore } from "@/lib/store/open-store";
import { ensureAuditorRole } from "./auditor-role";
import { loadDemo } from "./demo/load-demo";
import { loadFunctionTools } from "./load-function-tools";
import { refreshSearch, startSearch, sweepVectors } from "./refresh-search";
import { rotateSecret } from "./rotate-secret";
import { type Job, schedule } from "./schedule";

type Stop = () => Promise<unknown>;

/** Starts everything behind the HTTP server. Returns the function that stops it, in the reverse order. */
export async function startServices(): Promise<Stop> {
  const stops: Stop[] = [];
  const stopAll = async (): Promise<void> => {
    for (const stop of stops.reverse()) await stop().catch((error: unknown) => logFault(error, "Stopping failed"));
  };
  try {
    await openStore();
    stops.push(closeStore, writeCheckpoint, closeSources);
    await ensureAdminToken();
    await ensureAuditorRole();
    await loadFunctionTools();
    await rotateSecret();
    await startModels();
    stops.push(stopModels, startSearch());
    await startRuns();
    stops.push(stopRuns);
    await loadDemo().catch((error: unknown) => logFault(error, "The demo could not be loaded"));
    stops.push(schedule(jobs()));
  } catch (error) {
    await stopAll();
    throw error;
  }
  return stopAll;
}

function jobs(): Job[] {
  return [
    { name: "sign the audit log", everySeconds: 10, run: writeCheckpoint },
    { name: "project the audit log", everySeconds: 2, run: catchUp },
    { name: "apply the audit log's retention", everySeconds: 3600, once: true, run: () => applyRetention(systemActor) },
    { name: "tidy the store", everySeconds: 600, run: tidyStore },
    { name: "tidy the files database", everySeconds: 600, run: tidyFilesDatabase },
    {
      name: "refresh catalogs",
      everySeconds: config().refreshMinutes * 60,
      once: true,
      run: () => refreshAllSources(systemActor),
    },
    { name: "release removed sources", everySeconds: 300, run: unloadRemovedSources },
    { name: "finish rotating the secret", everySeconds: 10, run: rotateSecret },
    { name: "keep the demo up to date", everySeconds: 3600, once: true, run: loadDemo },
    { name: "release unused models", everySeconds: 300, run: releaseUnusedModels },
    { name: "refresh the search index", everySeconds: 10, run: refreshSearch },
    { name: "share how often tables are used", everySeconds: 60, run: shareUses },
    { name: "sweep abandoned imports", everySeconds: 6 * 3600, run: sweepImports },
    { name: "sweep unused vectors", everySeconds: 3600, once: true, run: sweepVectors },
    { name: "forget expired limits", everySeconds: 3600, once: true, run: forgetExpiredLimits },
    { name: "forget expired sign-ins", everySeconds: 3600, once: true, run: forgetExpiredSignIns },
  ];
}
