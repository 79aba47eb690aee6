import { unescape as unescaped } from "node:querystring";
import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { pageActor } from "@/lib/access/current-actor";
import { listCollections } from "@/lib/documents/collections";
import { CollectionView } from "./collection-view";

type PageProps = { params: Promise<{ collection: string }> };

export default async function CollectionPage(props: PageProps): Promise<ReactNode> {
  const name = await nameIn(props);
  const collection = (await listCollections(await pageActor())).find((one) => one.name === name);
  if (!collection) notFound();
  return <CollectionView collection={collection} />;
}

export async function generateMetadata(props: PageProps): Promise<Metadata> {
  return { title: await nameIn(props) };
}

async function nameIn({ params }: PageProps): Promise<string> {
  return unescaped((await params).collection);
}
