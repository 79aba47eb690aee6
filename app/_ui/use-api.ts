import useSWR, { type SWRConfiguration, type SWRResponse } from "swr";
import { type ApiError, api, mayPass } from "./api";

/** A cached GET of a path under /api/v1; `null` waits. The path is the key for SWR's `mutate`. */
export function useApi<Reply>(
  path: string | null,
  options?: SWRConfiguration<Reply, ApiError>,
): SWRResponse<Reply, ApiError> {
  return useSWR<Reply, ApiError>(path, (key: string) => api<Reply>("GET", key), {
    shouldRetryOnError: mayPass,
    ...options,
  });
}
