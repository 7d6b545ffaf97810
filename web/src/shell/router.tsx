import {
  createHashHistory,
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  Navigate,
} from "@tanstack/react-router";
import { lazy } from "react";
import { CanvasPage } from "../canvas/CanvasPage";
import { PAGES, type PageSearch } from "./pages";
import { Shell } from "./Shell";

const ServicesPage = lazy(async () => ({ default: (await import("../pages/ServicesPage")).ServicesPage }));
const LineagePage = lazy(() => import("../provenance/lineage/LineagePage"));

const text = (value: unknown) => (typeof value === "string" ? value : undefined);

const root = createRootRoute({
  component: Shell,
  validateSearch: (search): { dialog?: string } => ({ dialog: text(search.dialog) }),
  notFoundComponent: () => <Navigate to="/groups/$groupId" params={{ groupId: "root" }} replace />,
});

const getParentRoute = () => root;

const canvas = createRoute({
  getParentRoute,
  path: "/groups/$groupId",
  validateSearch: (search): { select?: string } => ({ select: text(search.select) }),
  component: () => <CanvasPage groupId={canvas.useParams().groupId} select={canvas.useSearch().select} />,
});

const services = createRoute({
  getParentRoute,
  path: "/groups/$groupId/services",
  component: () => <ServicesPage groupId={services.useParams().groupId} />,
});

const lineage = createRoute({
  getParentRoute,
  path: "/lineage/$uuid",
  remountDeps: ({ params }) => params,
  component: () => <LineagePage uuid={lineage.useParams().uuid} />,
});

const pages = PAGES.map(({ path, load }) =>
  createRoute({
    getParentRoute,
    path,
    validateSearch: (search): PageSearch => search as PageSearch,
    component: lazyRouteComponent(async () => ({ default: await load() })),
  }),
);

const routeTree = root.addChildren([canvas, services, lineage, ...pages]);

// With the route after the #, the page has one address, and everything that it loads can be relative to that.
export const router = createRouter({
  routeTree,
  history: createHashHistory(),
  // Every value is text. The router's own format would read some as numbers, and put others in quotes.
  parseSearch: (query) => Object.fromEntries(new URLSearchParams(query)),
  stringifySearch(search) {
    const query = new URLSearchParams(Object.entries(search).filter(([, value]) => value !== undefined));
    return query.size > 0 ? `?${query}`.replaceAll("%7E", "~") : "";
  },
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
