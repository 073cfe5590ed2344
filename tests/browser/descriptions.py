"""Descriptions of the kinds that agents send."""

MARKDOWN = """\
# Findings

- [x] measured `main.rs` and setup.py
- plain **item**

| Store | Speed |
|---|--:|
| SQLite | 38 ms |

```python
def fire(kiln): return "hot"
```

<details><summary>The *query*</summary>

Folded words.

<details><summary>Inner</summary>Deeper words.</details>
</details>

After the fold: [docs](https://docs.example/a) ![chart](https://images.example/chart.png)
"""

DIFF = """\
diff --git a/kiln.py b/kiln.py
--- a/kiln.py
+++ b/kiln.py
@@ -10,3 +10,3 @@ def fire():
 start()
-heat(900)
+heat(1200)
 stop()
"""

PLAN = "\n\n".join(
    f"## Step {number}\n\nFirst part of step {number}.\n\nSecond part of step {number}."
    for number in range(1, 21)
)
