// While the GPU starts in the background, the largest sparse matrix that the CPU meets waits here,
// so that the same thread can copy it before any operation asks for it.
#ifndef SPRIG_LIB_EXECUTION_EARLY_UPLOAD_H
#define SPRIG_LIB_EXECUTION_EARLY_UPLOAD_H

#include "lib/storage/storage.h"

// Offers are taken between these two. The second copies the matrix if `uploads`, and lets it go.
void sp_open_early_upload(void);
void sp_close_early_upload(bool uploads);
void sp_offer_early_upload(const sp_storage *storage);

#endif
