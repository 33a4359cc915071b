// Fails a call that leaves out an argument. In a .js file, TypeScript takes every parameter as optional unless its
// function has `@param` lines. Here a parameter is optional only if it has a default.

import ts from "typescript";

const { fileNames, options } = ts.getParsedCommandLineOfConfigFile("tsconfig.json", {}, ts.sys);
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();

const isRequired = (parameter) => !(parameter.initializer || parameter.dotDotDotToken || parameter.questionToken);

function check(node) {
  ts.forEachChild(node, check);
  if (!ts.isCallOrNewExpression(node) || node.arguments?.some(ts.isSpreadElement)) return;
  const called = checker.getResolvedSignature(node)?.declaration;
  if (!called?.getSourceFile().fileName.endsWith(".js")) return;
  const missing = called.parameters.slice(node.arguments?.length).find(isRequired);
  if (!missing) return;
  const file = node.getSourceFile();
  const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
  console.error(`${file.fileName}:${line}: this call leaves out \`${missing.name.getText()}\`, which has no default.`);
  process.exitCode = 1;
}

for (const name of fileNames) check(program.getSourceFile(name));
