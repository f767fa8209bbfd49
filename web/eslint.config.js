import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["**/client/declarations"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-console": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message: "Build elements, so that text stays text." })),
      ],
    },
  },
  { files: ["client/{examples,test}/**"], languageOptions: { globals: globals.node }, rules: { "no-console": "off" } },
  // Linted from the repository's root: scripts that tests run in a page, or in Node.
  { files: ["internal/app/browser/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["internal/**/testdata/**"], languageOptions: { globals: globals.node } },
];
