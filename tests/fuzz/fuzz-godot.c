#include "fuzz.h"
#include "inspect/projects/godot/godot-settings.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  SvlText text = fuzz_text (data, size);
  g_autoptr (SvlGodotSettings) settings = svl_godot_settings_parse (text, size % 2 == 0);
  SvlTexture texture = svl_godot_make_texture (&(SvlImage){ 300, 7, 3, .scalable = TRUE }, TRUE,
                                               SVL_TARGET_DESKTOP, settings);

  g_assert_cmpuint (svl_texture_get_bytes (&texture), >, 0);
  svl_godot_hold_sound (&(SvlSound){ 2, 44100, 16, 3 }, 1000, SVL_TARGET_DESKTOP, settings);
  return 0;
}
