import { useEffect } from "react";

/** While there is a question to ask, asks it before a link, a reload or closing the tab throws edits away. */
export function useLeaveWarning(question: string | false): void {
  useEffect(() => {
    if (!question) return;
    const listening = new AbortController();
    const { signal } = listening;
    // Next follows its links without unloading the page.
    const askAtLink = (event: MouseEvent): void => {
      const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
      const link = event.target instanceof Element && event.target.closest("a[href^='/']:not([target])");
      if (link && !opensElsewhere && !confirm(question)) event.preventDefault();
    };
    addEventListener("click", askAtLink, { capture: true, signal });
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    return () => listening.abort();
  }, [question]);
}
