# The TypeScript stubs: `npm run generate` in clients/typescript. `make stubs` makes Python's.
version: v2
clean: true
plugins:
  - local: clients/typescript/node_modules/.bin/protoc-gen-es
    out: clients/typescript/gen
    opt: [target=ts, import_extension=js]
