/* The same creatures in each text format, and in JSON laid out as those are. */

#include "formats.h"

/* A text format's save is its creatures between a head and a tail. In a creature, @ stands for its
 * id, $ for a number with decimals and ? for a small one. */
typedef struct {
  const char *format;
  const char *head;
  const char *creature;
  const char *tail;
} TextSave;

static const TextSave text_saves[] = {
  { "json", "{\n\t\"creatures\": {\n",
    "\t\t\"@\": {\n\t\t\t\"name\": \"Wolf @\",\n\t\t\t\"tame\": false,\n\t\t\t\"health\": ?,\n"
    "\t\t\t\"position\": {\n\t\t\t\t\"x\": $,\n\t\t\t\t\"y\": $\n\t\t\t},\n"
    "\t\t\t\"skills\": [ ?, ?, ? ]\n\t\t},\n",
    "\t\t\"count\": 0\n\t}\n}\n" },
  { "lua", "return {\n\t[\"creatures\"] = {\n",
    "\t\t[@] = {\n\t\t\t[\"name\"] = \"Wolf @\",\n\t\t\t[\"tame\"] = false,\n\t\t\t[\"health\"] = ?,\n"
    "\t\t\t[\"position\"] = {\n\t\t\t\t[\"x\"] = $,\n\t\t\t\t[\"y\"] = $,\n\t\t\t},\n"
    "\t\t\t[\"skills\"] = { ?, ?, ? },\n\t\t},\n",
    "\t},\n}\n" },
  { "paradox", "creatures={\n",
    "\t@={\n\t\tname=\"Wolf @\"\n\t\ttame=no\n\t\thealth=?\n\t\tposition={\n\t\t\tx=$\n\t\t\ty=$\n\t\t}\n"
    "\t\tskills={ ? ? ? }\n\t}\n",
    "}\n" },
  { "ksp", "GAME\n{\n",
    "\tCREATURE\n\t{\n\t\tid = @\n\t\tname = Wolf @\n\t\ttame = False\n\t\thealth = ?\n"
    "\t\tPOSITION\n\t\t{\n\t\t\tx = $\n\t\t\ty = $\n\t\t}\n\t\tskill = ?\n\t\tskill = ?\n\t\tskill = ?\n\t}\n",
    "}\n" },
  { "ini", "",
    "[creature@]\nname=Wolf @\ntame=False\nhealth=?\nx=$\ny=$\nskill=?\nskill=?\nskill=?\n\n", "" },
  { "godot-text", "[gd_scene format=3]\n",
    "\n[node name=\"Wolf @\" parent=\".\"]\ntame = false\nhealth = ?\nposition = Vector2($, $)\n"
    "skills = [?, ?, ?]\n",
    "" },
  { "yaml", "creatures:\n",
    "  @:\n    name: Wolf @\n    tame: false\n    health: ?\n    position:\n      x: $\n      y: $\n"
    "    skills: [?, ?, ?]\n",
    "" },
};

GString *
bench_make_text (const char *format, guint n_creatures)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const TextSave *save = text_saves;
  GString *text;

  while (!g_str_equal (save->format, format))
    save++;

  text = g_string_new (save->head);
  for (guint id = 1; id <= n_creatures; id++) {
    for (const char *p = save->creature; *p; p++) {
      if (*p == '@')
        g_string_append_printf (text, "%u", id);
      else if (*p == '$')
        g_string_append_printf (text, "%d.%03d", g_rand_int_range (random, -999, 999),
                                g_rand_int_range (random, 0, 1000));
      else if (*p == '?')
        g_string_append_printf (text, "%d", g_rand_int_range (random, 0, 200));
      else
        g_string_append_c (text, *p);
    }
  }
  return g_string_append (text, save->tail);
}
