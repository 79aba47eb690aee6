import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { pageActor } from "@/lib/access/current-actor";
import { overviewOf } from "@/lib/sources/overview";
import { findSource } from "@/lib/sources/registry";
import { SourceDetails } from "./source-details";

type Props = { params: Promise<{ name: string }> };

export default async function SourcePage({ params }: Props): Promise<ReactNode> {
  await pageActor("admin");
  const source = await findSource(decodeURIComponent((await params).name));
  if (!source) notFound();
  return <SourceDetails source={overviewOf(source)} />;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: decodeURIComponent((await params).name) };
}
