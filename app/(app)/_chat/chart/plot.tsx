"use client";

import type { ReactNode } from "react";
import { AxisPlot } from "./axis-plot";
import type { PlotProps } from "./chart-layout";
import { PiePlot } from "./pie-plot";
import { ScatterPlot } from "./scatter-plot";

/** The charts that need the drawing library, which is fetched with this file. */
export default function Plot(props: PlotProps): ReactNode {
  if (props.kind === "pie") return <PiePlot {...props} />;
  return props.kind === "scatter" ? <ScatterPlot {...props} /> : <AxisPlot {...props} />;
}
