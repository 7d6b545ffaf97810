import { Outlet, useMatch, useParams, useSearch } from "@tanstack/react-router";
import { Suspense } from "react";
import { useActionKeys } from "../actions/useActionKeys";
import { useCanvas } from "../canvas/state/store";
import { DialogHost } from "../dialogs/DialogHost";
import { parseDialog } from "../dialogs/dialog";
import { useLiveEvents } from "../live/useLiveEvents";
import { LoginPage } from "../login/LoginPage";
import { useSession } from "../login/session";
import { QuestionHost } from "../overlay/ask";
import { openDialog } from "./navigation";
import classes from "./Shell.module.css";
import { TopBar } from "./TopBar";

function Workspace({ user }: { user: string }) {
  const { dialog } = useSearch({ from: "__root__" });
  const { groupId } = useParams({ strict: false });
  const lastGroupId = useCanvas(({ group }) => group.id);
  useLiveEvents(useMatch({ from: "/groups/$groupId", shouldThrow: false })?.params.groupId);
  useActionKeys();
  return (
    <div className={classes.shell}>
      <TopBar user={user} groupId={groupId ?? lastGroupId} />
      <main>
        <Suspense>
          <Outlet />
        </Suspense>
      </main>
      <Suspense>
        <DialogHost dialog={dialog ? parseDialog(dialog) : undefined} onChange={openDialog} />
      </Suspense>
      <QuestionHost />
    </div>
  );
}

/** Without a login the address stays as it is, so a link leads to its place afterwards. */
export function Shell() {
  const { user } = useSession();
  return user ? <Workspace user={user} /> : <LoginPage />;
}
