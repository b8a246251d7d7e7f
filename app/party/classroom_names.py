"""Forty friendly words in each language. None is an animal, since every guest has one as a picture."""

NAMES = {
    "en": """Acorn Bamboo Breeze Canyon Cedar Clover Comet Compass Cosmos Eclipse Echo Feather Galaxy Glacier
        Guitar Harbour Horizon Island Jigsaw Lagoon Lantern Lotus Maple Meadow Meteor Nebula Oasis Ocean Orbit
        Origami Pebble Piano Pixel Rocket Saturn Snowflake Spark Summit Sunbeam Waterfall""",
    "ar": """مجرة مريخ كوكب مدار نيزك فضاء أفق مرصد عطارد صاروخ محيط جزيرة شلال واحة ينبوع بحيرة شاطئ موجة
        خليج قمة غابة بستان سنديان صنوبر زيتون نعناع سنبلة خيزران سحابة مطر برق شراع زورق بوصلة منارة مرساة
        قيثارة إيقاع بلور ياقوت""",
    "bs": """Kometa Planeta Orbita Galaksija Meteor Saturn Svemir Raketa Mjesec Zvijezda Okean Ostrvo Laguna
        Rijeka Potok Jezero Vodopad Izvor Talas Oaza Planina Livada Šuma Hrast Kesten Lipa Bambus Oblak
        Pahulja Lahor Horizont Kompas Fenjer Jedro Gitara Klavir Melodija Ritam Kristal Mozaik""",
    "de": """Komet Planet Galaxie Meteor Saturn Kosmos Rakete Stern Orbit Sonne Ozean Insel Lagune Quelle
        Fjord Delta Oase Gipfel Gletscher Wiese Ahorn Bambus Zeder Tanne Kleeblatt Lotus Wolke Brise Blitz
        Funke Horizont Kompass Laterne Segel Anker Gitarre Klavier Melodie Kristall Mosaik""",
    "es": """Cometa Planeta Galaxia Meteoro Saturno Cosmos Órbita Eclipse Cohete Nebulosa Océano Isla Laguna
        Cascada Arroyo Oasis Glaciar Cumbre Pradera Bosque Roble Cedro Bambú Trébol Girasol Sauce Nube Trueno
        Chispa Horizonte Brújula Faro Velero Guitarra Piano Ritmo Acorde Cuarzo Mosaico Pincel""",
    "fi": """Komeetta Planeetta Galaksi Meteori Saturnus Kosmos Raketti Tähti Aurinko Revontuli Saari Laguuni
        Puro Koski Aalto Järvi Keidas Tunturi Niitty Metsä Vaahtera Koivu Tammi Kataja Apila Bambu Hiutale
        Salama Kipinä Kaiku Kompassi Lyhty Majakka Purje Ankkuri Kitara Piano Rytmi Kristalli Mosaiikki""",
    "fr": """Comète Planète Galaxie Météore Saturne Cosmos Orbite Éclipse Fusée Étoile Archipel Lagon Cascade
        Rivière Source Récif Glacier Sommet Prairie Forêt Érable Cèdre Bambou Trèfle Tournesol Nuage Flocon
        Étincelle Horizon Écho Boussole Lanterne Voilier Guitare Piano Rythme Saphir Mosaïque Origami
        Pinceau""",
    "hi": """धूमकेतु आकाशगंगा उल्का नक्षत्र अंतरिक्ष रॉकेट उपग्रह क्षितिज इंद्रधनुष दूरबीन झरना नदी झील लहर
        टापू समंदर पर्वत घाटी हिमालय बगीचा बरगद पीपल देवदार गुलमोहर चिनार बादल फुहार ओस सरोवर झोंका पतंग नाव
        मशाल कंदील सितार बाँसुरी शहनाई संतूर गिटार पन्ना""",
    "id": """Komet Planet Galaksi Meteor Saturnus Orbit Roket Gerhana Nebula Antariksa Samudra Pulau Laguna
        Sungai Danau Ombak Pantai Teluk Lembah Puncak Hutan Sabana Bambu Pinus Cemara Teratai Gerimis Salju
        Kilat Cakrawala Kompas Lentera Perahu Jangkar Gitar Angklung Gamelan Biola Kristal Mozaik""",
    "it": """Cometa Pianeta Galassia Meteora Saturno Cosmo Orbita Eclissi Nebulosa Satellite Oceano Isola
        Laguna Cascata Ruscello Oasi Onda Vetta Prato Bosco Abete Cedro Quercia Bambù Girasole Nuvola Brezza
        Fulmine Scintilla Orizzonte Bussola Lanterna Faro Veliero Chitarra Violino Ritmo Cristallo Mosaico
        Origami""",
    "ja": """すいせい わくせい ながれぼし オーロラ ロケット あまのがわ みかづき うちゅう せいざ どせい
        さざなみ せせらぎ オアシス みずうみ そうげん こもれび そよかぜ あおぞら ゆうやけ こなゆき いなずま
        やまびこ どんぐり クローバー たんぽぽ コスモス けやき オリーブ コンパス ランタン ヨット ふうせん
        かざぐるま おりがみ ピアノ ギター メロディー リズム クリスタル パズル""",
    "pl": """Kometa Planeta Galaktyka Meteor Saturn Kosmos Orbita Rakieta Gwiazda Księżyc Ocean Wyspa Laguna
        Rzeka Potok Jezioro Wodospad Fala Oaza Szczyt Dolina Lodowiec Jodła Brzoza Jawor Cedr Obłok Zorza
        Iskra Bryza Horyzont Kompas Lampion Żagiel Kotwica Gitara Melodia Rytm Kryształ Mozaika""",
    "pt": """Cometa Planeta Galáxia Meteoro Saturno Cosmos Órbita Eclipse Foguete Nebulosa Oceano Ilha Lagoa
        Cachoeira Riacho Oásis Onda Geleira Montanha Floresta Cedro Ipê Trevo Girassol Lótus Nuvem Orvalho
        Trovão Faísca Horizonte Bússola Farol Veleiro Âncora Violino Piano Ritmo Melodia Quartzo Mosaico""",
    "ru": """Комета Планета Галактика Метеор Сатурн Космос Орбита Ракета Спутник Созвездие Океан Остров Лагуна
        Ручей Озеро Водопад Волна Оазис Вершина Айсберг Поляна Клён Кедр Каштан Клевер Лотос Облако Снежинка
        Молния Искра Горизонт Компас Маяк Парус Якорь Гитара Мелодия Аккорд Кристалл Мозаика""",
    "tr": """Gezegen Galaksi Meteor Satürn Yörünge Roket Uydu Uzay Jüpiter Teleskop Okyanus Lagün Şelale Dere
        Dalga Vaha Kumsal Körfez Zirve Vadi Orman Yayla Buzul Ladin Meşe Bambu Ihlamur Zeytin Mercek Kıvılcım
        Esinti Pusula Yelken Liman Uçurtma Gitar Piyano Ritim Kristal Mozaik""",
    "zh": """彗星 银河 极光 火箭 宇宙 星云 月牙 北斗 晨曦 绿洲 海洋 小岛 瀑布 溪流 浪花 清泉 湖泊 冰川 山峰
        草原 森林 峡谷 枫叶 松果 竹林 麦穗 蒲公英 向日葵 微风 闪电 露珠 灯塔 帆船 风筝 指南针 钢琴 吉他 音符
        水晶 拼图""",
}
