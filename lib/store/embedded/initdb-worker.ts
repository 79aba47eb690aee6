// The build runs this, so that no server has to.
import { emptyCluster } from "./empty-cluster";

await emptyCluster();
