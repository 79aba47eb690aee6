"use client";

// A boundary inside the shell, so that the sidebar outlives a page that fails.
export { PageFailure as default } from "@/app/_ui/page-failure";
