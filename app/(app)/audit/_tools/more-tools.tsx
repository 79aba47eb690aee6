import { Ellipsis, Eye, Hourglass, User } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { commonMessages } from "@/app/_ui/messages";
import { useViewer } from "@/app/(app)/_shell/viewer";
import { useFilters } from "../use-filters";
import { toolMessages } from "./messages";
import { RetentionForm } from "./retention-form";

export function MoreTools(): ReactNode {
  const t = useText(toolMessages);
  const common = useText(commonMessages);
  const { email } = useViewer();
  const [, setFilters] = useFilters();
  const [showsRetention, setShowsRetention] = useState(false);
  const trigger = (
    <Button size="icon" className="size-8" aria-label={common("more")}>
      <Ellipsis />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem asChild>
          <Link href="/audit/access">
            <Eye />
            {t("access")}
          </Link>
        </MenuItem>
        <MenuItem onSelect={() => setFilters({ user: email })}>
          <User />
          {t("own")}
        </MenuItem>
        <MenuItem onSelect={() => setShowsRetention(true)}>
          <Hourglass />
          {t("retention.open")}
        </MenuItem>
      </Menu>
      <Dialog
        title={t("retention.open")}
        description={t("retention.lead")}
        open={showsRetention}
        onOpenChange={setShowsRetention}
      >
        <RetentionForm onSaved={() => setShowsRetention(false)} />
      </Dialog>
    </>
  );
}
