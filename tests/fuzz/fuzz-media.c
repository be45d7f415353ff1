#include "fuzz.h"
#include "inspect/projects/media/image.h"
#include "inspect/projects/media/model.h"
#include "inspect/projects/media/sound.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  SvlText content = fuzz_text (data, size);
  g_auto (SvlModel) model = { 0 };
  SvlImage image;
  SvlSound sound;

  svl_image_parse (content, &image);
  svl_model_parse (content, &model);
  svl_model_read_library (&model, content, "");
  if (svl_sound_parse (content, size, &sound))
    svl_sound_get_plain_bytes (&sound, 16);
  return 0;
}
