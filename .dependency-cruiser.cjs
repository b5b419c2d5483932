// Imports point one way: cli → app → adapters and features → engine → chat → store, over time, locale and runtime.
const FEATURES = "people|tasks|memory|calendar|tools";
const BASE = "time|locale|runtime";

/** @type {(name: string, from: string, allowed: string) => object} */
const layer = (name, from, allowed) => ({
  name,
  severity: "error",
  from: { path: from },
  to: { path: "^(src|adapters)/", pathNot: allowed },
});

module.exports = {
  forbidden: [
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    { name: "resolves", severity: "error", from: {}, to: { couldNotResolve: true } },
    {
      name: "no-dev-dependencies",
      severity: "error",
      from: {},
      to: { dependencyTypes: ["npm-dev"], dependencyTypesNot: ["type-only"] },
    },
    layer("base", `^src/(${BASE})/`, "^src/$1/"),
    layer("store", "^src/store/", `^src/(store|${BASE})/`),
    layer("chat", "^src/chat/", `^src/(chat|store|${BASE})/`),
    layer("engine", "^src/engine/", `^src/(engine|chat|store|${BASE})/`),
    layer("features", `^src/(${FEATURES})/`, `^src/($1|people|engine|chat|store|${BASE})/`),
    layer("planner", "^src/planner/", `^src/(planner|calendar|tasks|people|engine|chat|store|${BASE})/`),
    layer("adapters", "^adapters/([^/]+)/", `^adapters/$1/|^src/(chat|${BASE})/`),
    layer(
      "checkup",
      "^src/checkup/",
      `^adapters/[^/]+/check\\.ts|^src/(checkup|planner|tasks|tools|engine|store|${BASE})/`,
    ),
    {
      name: "only-cli-imports-checkup",
      severity: "error",
      from: { pathNot: "^src/(cli|checkup)/" },
      to: { path: "^src/checkup/" },
    },
    layer("solver-is-pure", "^src/planner/solver/", "^src/(planner/solver|time)/"),
    layer("checker-is-pure", "^src/planner/checker", "^src/(planner/checker|planner/solver/problem\\.ts|time/)"),
    {
      name: "checker-takes-only-types-from-the-solver",
      severity: "error",
      from: { path: "^src/planner/checker" },
      to: { path: "^src/planner/solver/", dependencyTypesNot: ["type-only"] },
    },
    { name: "nothing-imports-cli", severity: "error", from: { pathNot: "^src/cli/" }, to: { path: "^src/cli/" } },
    {
      name: "sdks-only-in-adapters",
      severity: "error",
      from: { path: "^src/" },
      to: { path: "node_modules/(grammy|discord\\.js)/" },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
