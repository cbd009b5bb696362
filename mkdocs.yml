site_name: optest
site_dir: build/site
strict: true
use_directory_urls: false
hooks: [ci/mkdocs_hooks.py]
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - Home: index.md
  - Tutorials:
      - A backend: tutorial-backend.md
      - A spec: tutorial-spec.md
      - A Triton kernel: tutorial-triton.md
      - A Paddle test: tutorial-paddle.md
  - How-to:
      - Is this failure real?: triage.md
      - Write an adapter: adapters.md
      - Write a spec: specs.md
      - Declare a precision: precision.md
      - Check Triton kernels: triton.md
      - Check quantised kernels: quantisation.md
      - Check random ops: random.md
      - Record a model: record.md
      - Check a backend without Python: export.md
      - Adapt a new framework: new-framework.md
      - Write OpTest classes: optest-class.md
      - Run Paddle's own files: paddle.md
      - Use shards, hosts and devices: distributed.md
  - Explanation:
      - What a pass proves: guarantees.md
      - The verdict: numerics.md
      - Gradients: gradients.md
      - Shapes, layouts and memory: shapes.md
      - Other tools: comparison.md
      - Speed: speed.md
  - Reference:
      - Running checks: running.md
      - Commands: commands.md
      - Options: options.md
      - Spec keys: spec-keys.md
      - Probes: probes.md
      - Conventions: conventions.md
      - Ops: ops.md
      - Built-in backends: backends.md
      - Support and defects: support.md
      - Glossary: glossary.md
  - Project:
      - Changelog: changelog.md
      - Contributing: contributing.md
      - Architecture: architecture.md
