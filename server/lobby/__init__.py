"""Who is free, who has challenged whom, and the listing."""
