import { type CSSVariablesResolver, createTheme } from "@mantine/core";

const fontFamily = '"Inter Variable", system-ui, sans-serif';

export const theme = createTheme({
  fontFamily,
  fontFamilyMonospace: 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace',
  headings: { fontFamily, fontWeight: "600" },
  primaryColor: "race",
  primaryShade: { light: 7, dark: 7 },
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  colors: {
    race: [
      "#e6f7f9",
      "#cdeef2",
      "#9fdde5",
      "#6dcad7",
      "#43b8c8",
      "#23a6b8",
      "#1293a5",
      "#0b7f8f",
      "#096976",
      "#08545f",
    ],
    dark: [
      "#dfe4ea",
      "#b9c1cb",
      "#939daa",
      "#6b7583",
      "#3b434f",
      "#2f3640",
      "#242a33",
      "#1b2027",
      "#15191f",
      "#0f1216",
    ],
  },
  components: {
    Modal: {
      defaultProps: {
        overlayProps: { backgroundOpacity: 0.45 },
        closeButtonProps: { "aria-label": "Close" },
        transitionProps: { duration: 100 },
      },
      styles: { title: { fontWeight: 600 } },
    },
    // React Flow swallows the mousedown that Mantine would close a menu on.
    Menu: {
      defaultProps: { shadow: "md", transitionProps: { duration: 0 }, clickOutsideEvents: ["pointerdown", "keydown"] },
    },
    Tooltip: { defaultProps: { openDelay: 350, fz: "xs", events: { hover: true, focus: true, touch: false } } },
  },
});

/** In the dark, Mantine's tints are opaque and muddy. These are washes over whatever lies beneath. */
export const cssVariables: CSSVariablesResolver = ({ colors }) => {
  const washes = Object.entries(colors).flatMap(([name, shades]) => [
    [`--mantine-color-${name}-light`, `color-mix(in srgb, ${shades[5]} 18%, transparent)`],
    [`--mantine-color-${name}-light-hover`, `color-mix(in srgb, ${shades[5]} 26%, transparent)`],
    [`--mantine-color-${name}-light-color`, shades[3]],
  ]);
  return { variables: {}, light: {}, dark: Object.fromEntries(washes) };
};
