import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

// `npm run check` lints from the repository's root, which is where these paths start.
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
  {
    files: ["**/client/{examples,test}/**", "scripts/**", "internal/**/testdata/**"],
    languageOptions: { globals: globals.node },
  },
  { files: ["**/client/{examples,test}/**"], rules: { "no-console": "off" } },
  { files: ["internal/app/browser/*.js"], languageOptions: { sourceType: "script" } },
];
