#include "fuzz.h"
#include "inspect/projects/godot/godot-settings.h"
#include "inspect/projects/godot/godot-text.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  SvlText text = { (const char *) data, size };
  SvlGodotReader reader = svl_godot_reader (text);
  g_autoptr (SvlGodotSettings) settings = svl_godot_settings_parse (text, size % 2 == 0);
  SvlTexture texture = svl_godot_make_texture (&(SvlImage){ 300, 7, 3, .scalable = TRUE }, TRUE,
                                               SVL_TARGET_DESKTOP, settings);

  g_assert_cmpuint (svl_texture_get_bytes (&texture), >, 0);
  svl_godot_hold_sound (&(SvlSound){ 2, 44100, 16, 3 }, 1000, SVL_TARGET_DESKTOP, settings);

  while (svl_godot_reader_next (&reader)) {
    SvlText value = reader.value;
    SvlText string;

    g_free (svl_godot_dup_attribute (reader.value, "path"));
    g_free (svl_godot_take_resource_id (&value));
    while (svl_godot_take_string (&value, &string))
      g_free (svl_godot_unescape (string));
  }
  return 0;
}
