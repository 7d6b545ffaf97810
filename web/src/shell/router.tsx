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
import { Shell } from "./Shell";

const ServicesPage = lazy(async () => ({ default: (await import("../pages/ServicesPage")).ServicesPage }));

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

const routeTree = root.addChildren([
  canvas,
  services,
  createRoute({
    getParentRoute,
    path: "/parameters",
    component: lazyRouteComponent(() => import("../pages/ParametersPage"), "ParametersPage"),
  }),
  createRoute({
    getParentRoute,
    path: "/counters",
    component: lazyRouteComponent(() => import("../pages/CountersPage"), "CountersPage"),
  }),
  createRoute({
    getParentRoute,
    path: "/bulletins",
    component: lazyRouteComponent(() => import("../bulletins/BulletinsPage"), "BulletinsPage"),
  }),
  createRoute({
    getParentRoute,
    path: "/tokens",
    component: lazyRouteComponent(() => import("../pages/TokensPage"), "TokensPage"),
  }),
]);

// With the route after the #, the page has one address, and everything that it loads can be relative to that.
export const router = createRouter({ routeTree, history: createHashHistory() });

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
