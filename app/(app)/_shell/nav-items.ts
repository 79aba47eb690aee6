import {
  BookOpen,
  Cpu,
  Database,
  FileSpreadsheet,
  Inbox,
  Library,
  ListChecks,
  type LucideIcon,
  MessageSquare,
  ScrollText,
  ShieldCheck,
  Users,
  Wrench,
} from "lucide-react";
import type { Permission } from "@/lib/access/role";
import type { shellMessages } from "./messages";

export type NavItem = {
  href: string;
  label: keyof typeof shellMessages.en.nav;
  icon: LucideIcon;
  /** Shown only to those who hold this. Items for admins are grouped under a heading. */
  permission?: Permission;
  /** Shown only to those who lack this. */
  unless?: Permission;
};

export const navItems: NavItem[] = [
  { href: "/", label: "chat", icon: MessageSquare, permission: "ask" },
  { href: "/skills", label: "skills", icon: BookOpen, permission: "edit-skills" },
  { href: "/review", label: "review", icon: Inbox, permission: "edit-skills" },
  { href: "/documents", label: "documents", icon: Library },
  { href: "/files", label: "files", icon: FileSpreadsheet, permission: "upload" },
  { href: "/audit", label: "audit", icon: ScrollText, permission: "read-audit" },
  { href: "/audit", label: "activity", icon: ScrollText, unless: "read-audit" },
  { href: "/admin/start", label: "start", icon: ListChecks, permission: "admin" },
  { href: "/admin/sources", label: "sources", icon: Database, permission: "admin" },
  { href: "/admin/models", label: "models", icon: Cpu, permission: "admin" },
  { href: "/admin/tools", label: "tools", icon: Wrench, permission: "admin" },
  { href: "/admin/users", label: "users", icon: Users, permission: "admin" },
  { href: "/admin/roles", label: "roles", icon: ShieldCheck, permission: "admin" },
];
